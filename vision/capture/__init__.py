"""Where frames come from: cameras, streams, video files and pictures."""
