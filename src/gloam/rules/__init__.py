"""The rule-set protocol, rulings with reasons, and a folder for each rule set."""
