"""What the rules know of the names in the four standard libraries."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A ready-made container does the exercise. Storage is only a place to put things.
READY_MADE = _words("""
    stack queue deque priority_queue Stack Queue Deque ArrayDeque PriorityQueue LifoQueue SimpleQueue BlockingQueue
    ArrayBlockingQueue LinkedBlockingQueue LinkedBlockingDeque ConcurrentLinkedQueue ConcurrentLinkedDeque
""")
STORAGE = _words("vector list forward_list List ArrayList Vector LinkedList")
CONTAINERS = READY_MADE | STORAGE | _words("""
    array map set multimap multiset unordered_map unordered_set string dict str tuple defaultdict OrderedDict Counter
""")  # fmt: skip
ADDS = _words("""
    push push_back push_front emplace emplace_back emplace_front insert append appendleft extend put put_nowait add
    addLast addFirst offer offerLast offerFirst
""")
TAKES = _words("""
    pop pop_back pop_front erase popleft get_nowait poll pollFirst pollLast remove removeFirst removeLast take
""")
HEAP_TAKES = _words("heappop heappushpop heapreplace pop_heap")
# These reach code by a name that is worked out while the program runs.
BY_TEXT = _words("""
    eval exec __import__ import_module getattr globals vars methodcaller attrgetter forName getMethod getMethods
    getDeclaredMethod dlsym
""")

# The C and C++ headers that courses forbid, with the functions and types that are theirs alone.
HEADERS = {
    "algorithm": _words("""
        all_of any_of none_of for_each for_each_n count count_if mismatch find find_if find_if_not find_end
        find_first_of adjacent_find search search_n copy copy_if copy_n copy_backward move_backward fill fill_n
        transform generate generate_n remove_if remove_copy remove_copy_if replace replace_if replace_copy
        replace_copy_if swap_ranges iter_swap reverse reverse_copy rotate rotate_copy shuffle random_shuffle sample
        unique unique_copy is_partitioned partition partition_copy stable_partition partition_point is_sorted
        is_sorted_until sort partial_sort partial_sort_copy stable_sort nth_element lower_bound upper_bound
        binary_search equal_range merge inplace_merge includes set_difference set_intersection set_union
        set_symmetric_difference is_heap is_heap_until make_heap push_heap pop_heap sort_heap max max_element min
        min_element minmax minmax_element clamp equal lexicographical_compare is_permutation next_permutation
        prev_permutation
    """),
    "numeric": _words("""
        iota accumulate reduce transform_reduce inner_product adjacent_difference partial_sum inclusive_scan
        exclusive_scan gcd lcm midpoint
    """),
    "string.h": _words("""
        strcpy strncpy strcat strncat strlen strnlen strcmp strncmp strcasecmp strncasecmp strchr strrchr strspn
        strcspn strpbrk strstr strtok strdup strndup memchr memcmp memset memcpy memmove
    """),
    "stdlib.h": _words("""
        malloc calloc realloc free qsort bsearch atoi atol atoll atof strtol strtoll strtoul strtod rand srand system
    """),
    "math.h": _words("""
        pow sqrt cbrt hypot exp exp2 log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh ceil floor round
        lround trunc fabs fmod fmin fmax
    """),
    "ctype.h": _words("isalnum isalpha isblank isdigit islower ispunct isspace isupper isxdigit tolower toupper"),
    "queue": _words("queue priority_queue"),
    "map": _words("map multimap"),
    "set": _words("set multiset"),
    "unordered_map": _words("unordered_map unordered_multimap"),
    "unordered_set": _words("unordered_set unordered_multiset"),
    "sstream": _words("stringstream istringstream ostringstream"),
    "string": _words("string wstring to_string stoi stol stoll stod"),
    "regex": _words("regex regex_match regex_search regex_replace"),
    **{name: _words(name) for name in ("stack", "deque", "vector", "list", "forward_list", "array", "bitset")},
}
ALL_HEADERS = "bits/stdc++.h"
C_HEADERS = _words("assert ctype errno float limits math stdarg stddef stdint stdio stdlib string time")

# A function of the student's with one of these names is easily taken for the library's.
COMMON = frozenset().union(ADDS, TAKES, *HEADERS.values()) | _words("""
    size empty isEmpty clear top peek front back get contains containsKey index indexOf length swap begin end at keys
    values items update discard toString equals hashCode compareTo iterator hasNext next print println write
""")  # fmt: skip
