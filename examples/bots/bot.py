"""Explores a maze depth first. Run: warren bot maze:7 -- python3 bot.py"""
import json
import sys

STEPS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}
OPPOSITE = {"n": "s", "e": "w", "s": "n", "w": "e"}

visited = set()
way_back = []

for line in sys.stdin:
    frame = json.loads(line)
    if frame["status"] != "playing":
        break
    if frame["event"] == "start":  # a room's host may change the level
        visited, way_back = set(), []
    if frame.get("side") == "target":  # in a chase, hide and hope
        print("stay", flush=True)
        continue
    row, column = frame["row"], frame["column"]
    visited.add((row, column))
    for move in frame["exits"]:
        down, right = STEPS[move]
        if (row + down, column + right) not in visited:
            way_back.append(OPPOSITE[move])
            break
    else:  # a dead end, so step back
        move = way_back.pop()
    print(move, flush=True)
