"""The words that programs print. Each pattern stands with an example of what it is for."""

import re
from collections.abc import Mapping
from functools import cached_property


class Words:
    """Matches any of its patterns, in either case."""

    def __init__(self, examples: Mapping[str, str]) -> None:
        self.examples = examples

    @cached_property
    def _either(self) -> re.Pattern[str]:
        """Compiled when first used, which a right program never causes."""
        return re.compile("|".join(self.examples), re.IGNORECASE)

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._either.search(text, start)

    def sub(self, replacement: str, text: str) -> str:
        return self._either.sub(replacement, text)

    def before(self, text: str) -> str:
        """The text up to the first of these words."""
        match = self.search(text)
        return text[: match.start()] if match else text


# Outcomes that are plain wherever they stand.
NO_PATH = Words(
    {
        r"\bno[\s_-]?(path|route|way out|solution)": "No path",
        r"not have a path": "The maze does not have a path",
        r"path (was |is )?not found|path does\s?n\S{1,2} exist": "A path doesn't exist",
        r"(경로|길|출구)\S? ?(없|찾을 ?수 ?없|찾지 ?못|존재하지)": "경로를 찾을 수 없습니다",
        r"(탈출|탐색|찾기) ?(실패|불가)": "미로 탐색 실패",
        r"^\W*(실패|fail\w*)\W*$": "FAILED!",
    }
)
ESCAPED = Words({r"탈출 ?성공(?! ?(여부|하지))": "미로 탈출 성공!", r"^\W*(성공|success|solved|escaped)\W*$": "Solved"})

# Outcomes only at the end. Before it, they may be about a single move.
FAILURE = Words(
    {
        r"fail|impossible|unreach|unsolv|unsuccess|notfound": "The exit is unreachable",
        r"stuck|trapped|blocked": "The mouse is trapped",
        r"^\W*(no|none|없음)\W*$|[:=?] ?(no|none)\W*$|\bfalse\b": "NO",
        r"실패|불가|막혔|막혀|갇": "길이 막혔습니다",
    }
)
SUCCESS = Words(
    {
        r"success|solved|found|escaped|arrived|congrat|\byes\b": "Exit found",
        r"(?<!dead.end.)reached(?!.{0,3}.dead)": "Reached the goal",
        r"성공|도착(?! ?[점지위좌])|도달|찾았|찾음|발견": "출구에 도착했습니다",
        r"탈출\s?(!|했|하였|완료)": "미로 탈출!",
    }
)
# A negation is a failure only where it is about the way out.
NEGATION = Words(
    {
        r"\bno(ne)?\b(?!\.\s*\w)|\bnot\b|n['’]t|cannot|unable|never": "can't",
        r"없|못|않|안 ?[됨됩돼]": "나갈 수 없습니다",
    }
)
WAY_OUT = Words(
    {
        r"path|route|\bway|exit|goal|\bout\b|through|destination|\bend\b": "no way through",
        r"escap|solv|solut|answer|reach|arriv|find|found|succe|possible": "not solvable",
        r"경로|길(?!이 ?[:=])|출구|도착|도달|목적지|탈출|나[가갈]|찾|성공|[답해][이가은]? ?없": "빠져나갈 수 없다",
    }
)
# What a program that never ends without a path says when it has found one.
ENDING = Words({r"done|finish|complete|exit|goal|clear|escape|thepathis": "Done", r"완료|탈출|출구|끝": "탐색 완료"})
DEAD_END = Words({r"backtrack|go(ing)? back": "No path here, going back", r"되돌|돌아[가갑감]|후퇴": "되돌아갑니다"})

# Neither outcome: the program speaks of something other than the maze.
HOUSEKEEPING = Words(
    {
        r"\bfile|\.(txt|dat)\b|fopen|(not|n['’]t|to) (be )?(open|read|load|parse)": "cannot open maze.txt",
        r"\bloaded|(maze|data|input) (was |is )?not found": "Maze loaded successfully",
        r"memory|alloc|usage|argument|invalid (size|input|maze)|exception": "malloc failed",
        r"파일|열 ?수|읽[기을지]|메모리|할당|입력 ?(오류|실패)": "파일을 찾을 수 없습니다",
    }
)
NOISE = Words(
    {
        r"(stack|queue)[^,.!]{0,12}?(none|empty|underflow|full)[^,.!:(-]{0,12}?(?=\W|$)": "Stack is empty",
        r"(stack|queue|스택|큐)[^,.!]{0,12}?(없|비어|비었|공백|가득|포화)[^,.!:(-]{0,12}?(?=\W|$)": "큐가 비었음",
        r"empty (stack|queue)|(under|over)flow": "pop from an empty stack",
        r"(cannot|can't) (insert|enqueue|add|push)|(insert|enqueue|push) fail\w*": "enqueue failed",
        r"삽입\S{0,3} ?(수|불가|실패)[\w ]*": "삽입할 수 없습니다",
        r"(press|hit) (any|enter)[\w ]*|(계속하려면|아무 ?키)[\w ]*": "Press any key to exit",
    }
)
FULL = Words(
    {
        r"\bfull\b|overflow|no (room|space)|(cannot|can't) (insert|enqueue|add|push)": "Queue is full",
        r"가득|포화|꽉|삽입\S{0,3} ?(수|불가|실패)": "큐가 가득 찼습니다",
    }
)
ASKS = Words({r"\b(enter|input)\b": "Enter the size:", r"입력": "미로를 입력하세요"})
PAUSE = Words({r"key|press": "Press enter", r"키|엔터|계속": "엔터를 입력하면 계속합니다"})

# What a list of cells is.
PATH = Words({r"path|route|\bway\b|solution|answer": "The path is:", r"경로|정답|\b길\b": "이동 경로"})
TAKEN = Words(
    {
        r"visit|explor|current|\bnow\b|\bpop|dequeu|\btak[ei]": "visit (1, 2)",
        r"방문|현재|꺼[내냄낸냅]|삭제|(탐색|이동) ?(순서|과정)": "현재 위치 (1, 2)",
    }
)
ADDED = Words(
    {r"\b(push|enqueu|add|insert|drop|lost)|full|overflow": "push (1, 2)", r"삽입|추가|넣|가득|포화": "(1, 2) 삽입"}
)
TRIED = Words(
    {
        r"\bback|\btry|\bcheck|dead|so far|blocked|neighbo": "back to (1, 2)",
        r"되돌|후퇴|막다른|막힘|검사|탐색 ?(중|:)": "되돌아감 (1, 2)",
    }
)
WAITING = Words(
    {
        r"(?<!en)(?<!de)(?<!to )(?<!from )(?<!to the )(?<!from the )(queue|stack)": "Queue: (1, 2)",
        r"deque\b|waiting|frontier|^q\b": "deque([(1, 2)])",
        r"((?<![인디])큐|스택|덱)(?! ?에서)|대기|남은 위치": "현재 스택: [(1, 2)]",
    }
)
# After a container's name, these say that the cells are going in or out, and are not its contents.
MOVED = Words(
    {
        r"(?<!after )\b(enqueu|dequeu|push|pop|add|insert|remov|drop|lost)|full|overflow": "Stack pop (1, 2)",
        r"(삽입|추가|삭제|꺼[내냄낸냅])(?! ?[후뒤])|가득|포화": "큐에 삽입: (1, 2)",
    }
)
PLACE = Words(
    {
        r"\b(current|now|pos|at\b|visit(ed|ing)|start|exit|goal|path|time|took)": "Exit found at (4, 5)",
        r"현재|위치|출구|도착|경로|시간": "출구 (4, 5)",
    }
)
ENDS = Words(
    {
        r"\b(from|to|start|entrance|entry|end|goal|exit|target|destination)\b": "From (1, 1) to (4, 4)",
        r"시작|출발|입구|도착|출구|목적|에서|까지": "도착점: (4, 4)",
    }
)

# Numbers that are no cells.
FIGURES = Words(
    {r"\b(size|rows|dimensions?|walls?|length|time|total)\b": "Size: 4 x 4", r"크기|벽|길이|시간": "0: 길, 1: 벽"}
)
COUNTER = Words({r"(step|dir|direction|방향|#) ?[:=]? ?\d+": "step 3", r"(?<!\d)\d{1,9} ?(번째|단계)": "3번째"})
INDEX = Words({r"\b(front|rear|top|size|count|length|step|head|tail) ?[=:]? ?-?\d+(?![,\d] ?\d)(/\d+)?": "front=3"})

# What may change from one line of a list to the next.
VARYING = Words(
    {
        r"(?<=\d)(st|nd|rd|th)\b": "2nd",
        r"\b([ns]?[ew]|[ns]|(north|south)?-?(east|west)|north|south|up|down|left|right|[udlr])\b": "NE",
        r"\b([동서남북상하좌우]{1,2}|위|아래|오른|왼)쪽?(으?로)?\b": "오른쪽으로",
    }
)
