"""Records with the parts that no built-in record has, so that wild values can be tried in those too."""

_AMOUNT = {"event": "player.hp", "times": 0.5}
SAMPLES = {
    "rules": [
        {
            "id": "sample",
            "on": "on_damage",
            "match": {"amount": {"at_least": 1}},
            "then": [
                {"type": "heal", "amount": _AMOUNT},
                {"type": "hurt", "who": "others", "amount": {"measure": "arcana:gold"}},
                {"type": "arcana:spawn_monster", "monster": {"event": "target"}},
            ],
        }
    ],
    "interfaces": [{"id": "sample", "colors": {"accent": "#7fe0ff"}, "hidden_settings": ["ui:text_speed"]}],
    "readouts": [{"id": "sample", "text": "{hp}", "values": {"hp": _AMOUNT}, "over": "everyone", "bar": 0.5}],
}
