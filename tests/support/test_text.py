"""Bytes to text."""

import pytest
from helpers import sample

from grader.support.text import decode

KOREAN = "미로", "합계 7", "탈출 실패", "김철수", "예", "■□", "→", "0℃", "됬다 똠", "■□■■□□■■■□\n■■■□□□■■□□\n" * 9
WESTERN = "0°C", "0°C = 32°F", "It doesn’t", "é", "Müller", "Größe", "José,García", "±1", "Não há solução", "ÉTÉ"
SETTINGS = "{}", sample("right-c/dfs.c").replace("{", "{{").replace("}", "}}") + '\nchar *label = "{}";\n'


@pytest.mark.parametrize("around", SETTINGS, ids=["alone", "in a program"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "legacy"])
def test_korean_and_western_text_need_no_setting(around, encoding):
    for legacy, samples in ("cp949", KOREAN), ("cp1252", WESTERN):
        texts = [around.format(text) for text in samples]
        saved = [text.encode(legacy if encoding == "legacy" else encoding) for text in texts]
        assert [decode(data, "auto").text for data in saved] == texts


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("cp949", "똠"), ("cp1251", "да"), ("iso-8859-2", "Łódź"), ("shift_jis", '"表示\\n"'), ("gbk", "迷宫")],
)
def test_a_named_encoding_is_the_only_other_one(encoding, text):
    assert decode(text.encode(encoding), encoding).text == text
    assert decode(text.encode(), encoding).text == text


@pytest.mark.parametrize("text", ["", "BM 1\n", "\x1b[0m", "1\x002\x00", "+AGE-", "# coding: cp949\n'é'"])
def test_utf8_is_never_changed(text):
    assert decode(text.encode(), "auto").text == text
