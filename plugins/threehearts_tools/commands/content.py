"""content list, show and why."""

import json
from typing import Any

from threehearts import Content, Record, suggest
from threehearts.tooling import ABSENT, Invocation, WrongCall, descend, say, say_json, say_table


def list_records(call: Invocation) -> int:
    content = call.load().content
    records = content[_kind(content, call)].values()
    if call.args.json:
        say_json([_plain(record) for record in records])
    else:
        say_table([(record.id, str(getattr(record, "name", ""))) for record in records])
    return 0


def show_record(call: Invocation) -> int:
    say_json(_plain(_record(call.load().content, call)))
    return 0


def explain_record(call: Invocation) -> int:
    content = call.load().content
    record = _record(content, call)
    writes = content.why(call.args.kind, record.id, call.args.field)
    path = tuple(call.args.field.split("."))
    value, found, _ = descend(_plain(record), path)
    if not writes and value is ABSENT:
        parent = descend(_plain(record), found)[0]
        hint = suggest(path[len(found)], parent) if isinstance(parent, dict) else ""
        raise WrongCall(f'{call.args.kind} "{record.id}" has no field "{call.args.field}". {hint}')
    if call.args.json:
        say_json(writes)
    elif writes:
        say_table(
            [
                (w["field"], f"{w['mod']}/{w['file']}:{w['line']}", f"{_short(w['old'])} -> {_short(w['new'])}")
                for w in writes
            ]
        )
    else:
        say(f"Nothing writes {call.args.field}. It has its default, {_short(value)}.")
    return 0


def _kind(content: Content, call: Invocation) -> str:
    if call.args.kind not in content:
        raise WrongCall(f'There is no kind "{call.args.kind}". {suggest(call.args.kind, content)}')
    return str(call.args.kind)


def _record(content: Content, call: Invocation) -> Record:
    records = content[_kind(content, call)]
    if call.args.id not in records:
        raise WrongCall(f'There is no "{call.args.id}" in {call.args.kind}. {suggest(call.args.id, records)}')
    record: Record = records[call.args.id]
    return record


def _plain(record: Record) -> dict[str, Any]:
    return record.model_dump(mode="json", by_alias=True)


def _short(value: Any) -> str:
    return "(unset)" if value is None else json.dumps(value, ensure_ascii=False)
