from games.models.paper import Face, Pattern, Perm

__all__ = ["Face", "Pattern", "Perm"]
