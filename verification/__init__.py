"""This app checks bingos, awards and pays their prizes, and settles disputes and corrections."""
