"""Line of sight (G3): for one pair, for a whole field of view, and as a polygon."""
