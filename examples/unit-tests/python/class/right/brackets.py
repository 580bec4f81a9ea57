def is_balanced(text):
    left = "".join(c for c in text if c in "()[]{}")
    while "()" in left or "[]" in left or "{}" in left:
        left = left.replace("()", "").replace("[]", "").replace("{}", "")
    return left == ""


def depth(text):
    levels = [0]
    for c in text:
        levels.append(levels[-1] + (c in "([{") - (c in ")]}"))
    return max(levels)
