"""What any game needs: the context, the cast, names, fields, secrets and scenes."""
