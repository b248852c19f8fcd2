"""Colours, letters and sprites. The pixel maps are in the text files beside this one."""
