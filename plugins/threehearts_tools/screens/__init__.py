"""The pages that the mod screen opens. Only a game that has the `ui` plugin imports them."""
