def unique(items):
    return [item for place, item in enumerate(items) if item not in items[:place]]
