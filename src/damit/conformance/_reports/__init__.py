"""The results of a check: as text for a person, and as JSON and JUnit XML for a port's CI."""
