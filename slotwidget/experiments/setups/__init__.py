"""Set-ups: a few lines that say what is random, in the notation of the blackboard."""
