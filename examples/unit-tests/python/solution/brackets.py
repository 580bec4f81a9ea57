PAIRS = {")": "(", "]": "[", "}": "{"}


def is_balanced(text):
    waiting = []
    for sign in text:
        if sign in PAIRS.values():
            waiting.append(sign)
        elif sign in PAIRS and (not waiting or waiting.pop() != PAIRS[sign]):
            return False
    return len(waiting) == 0


def depth(text):
    now = deepest = 0
    for sign in text:
        now += (sign in PAIRS.values()) - (sign in PAIRS)
        deepest = max(deepest, now)
    return deepest
