"""This app holds what has nothing to do with bingo: commands, the audit chain, the web and jobs."""
