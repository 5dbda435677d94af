"""What each lesson must show: a module for each lesson, a function for each claim tag."""
