"""The pictures that settle a dispute: clips and stills of each grab, the second look, reports and capture files."""
