"""The gambler's ruin, exactly: over so many pulls, up to a goal, or for ever."""
