"""These robots are whole halls, which play linked games with the practice hall."""
