"""These pages show and edit patterns and perms."""
