"""People in the picture: their arms, their fingertips, and what each has touched."""
