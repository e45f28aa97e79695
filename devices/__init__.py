"""This app serves players' devices at /play/: pairing, daubing, claiming and the shop."""
