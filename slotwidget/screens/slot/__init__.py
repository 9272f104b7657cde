"""The slot machine's screen: a controller, its protocol and a file for each tab."""
