"""These services change players' accounts, pair their devices and deal their faces."""
