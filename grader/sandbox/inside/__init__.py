"""The code that runs inside a sandbox.

It starts once per student in a bare interpreter, so it imports only this package (relatively, because
it is loaded under another name) and the cheapest standard modules.
"""
