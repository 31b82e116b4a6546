"""Damaging good inputs: their bytes, the values in their structure, and the members of a zip."""

import copy
import io
import json
import re
import tomllib
import zipfile
from contextlib import suppress

import tomli_w

PIECES = [
    *"\"',;\t\n\r\0 -+.%_~&=?#/\\{}[]()$<>@:",
    *["\r\n", "\ufeff", "\u2028", "−", "，", "１", "²", "٣", "中", "😀", "e\u0301", "0", "1", "-1"],
    *["nan", "inf", "NA", "1e999", "1e-999", "9" * 30, "9" * 5000, "1,234", "1.2.3", "auto", "%ff"],
    *["2024-02-30", "31/12/9999", "12:30", "5 kg", "50%", "£", "=1+1", "{loss}", "{loss:>9999999}"],
    *["sep=;\n", "@data\n", "@attribute a {x}\n", "../", "\\ud800", "[" * 2000, "\n" * 50],
]
VALUES = [
    None, True, False, 0, -1, 2, 0.5, 10**30, -(10**400), 1e308, float("nan"), float("inf"),
    [], {}, [[]], [None], [1, "<", 2], {"type": "date"}, {"type": "number"}, "", "\ud800",
    "x" * 9000, "linear", "data", "lessons", "utf-16", "hex", "whitespace", "arff", "date", "%Y%Y",
]  # fmt: skip


def in_bytes(content, luck):
    words = [*re.finditer(rb"[\w.]+", content[:20_000])]
    start = luck.randint(0, len(content))
    end = start + luck.choice([0, 0, 1, 3, 40])
    if words and luck.random() < 0.5:
        start, end = luck.choice(words).span()
    new = luck.choice(
        [
            *[luck.choice(PIECES).encode()] * 4,
            b"",
            luck.randbytes(luck.randint(1, 3)),
            content[start:end] * luck.choice([2, 300]),
            luck.choice(words)[0] if words else b"",
        ]
    )
    if luck.random() < 0.2 and end > start:
        return content.replace(content[start:end], new[:40])
    return content[:start] + new + (content[end:] if luck.random() < 0.93 else b"")


def places(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places(value)


def in_structure(tree, luck):
    everywhere = [*places(tree)]
    (holder, key), (other, its) = luck.choice(everywhere), luck.choice(everywhere)
    if (roll := luck.random()) < 0.15:
        del holder[key]
    elif roll < 0.5 and isinstance(holder[key], str):
        holder[key] = in_bytes(holder[key].encode(), luck).decode(errors="replace")
    else:
        holder[key] = copy.deepcopy(other[its] if roll > 0.85 else luck.choice(VALUES))
    return tree


def in_zip(content, luck):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = luck.choice(old.namelist())
        for name in old.namelist():
            new.writestr(name, damaged(old.read(name), luck) if name == victim else old.read(name))
    return packed.getvalue()


def damaged(content, luck):
    """Most changes keep the outer format whole, so that they reach our own code."""
    ways = [
        lambda: in_zip(content, luck),
        lambda: json.dumps(in_structure(json.loads(content), luck)).encode(),
        lambda: tomli_w.dumps(in_structure(tomllib.loads(content.decode()), luck)).encode(),
    ]
    for way in ways if luck.random() < 0.85 else []:
        with suppress(Exception):  # it is not in that format
            return way()
    return in_bytes(content, luck)
