from concurrent.futures import ThreadPoolExecutor

from newsloom.store import Shelf


def test_each_shelf_lists_its_own_documents_by_falling_key(store):
    store.put_documents("a", {"1": "one", "é": "high", "2": "two", "3": "three"})
    store.put_documents("ab", {"1": "other"})
    store.put_documents("a", {"3": None, "2": "$two"})
    assert list(store.last_documents("a", None).values()) == ["high", "$two", "one"]
    assert store.last_documents("a", 1, 1) == {"2": "$two"}
    assert store.last_documents("a", 0) == {}
    assert store.documents("a", ["1", "3"]) == {"1": "one"}


def test_document_is_swapped_only_for_the_expected_one(store):
    swaps = [(None, None), ("x", "y"), (None, "x"), (None, "y"), ("y", None), ("x", None)]
    done = [store.swap_document("a", "k", *swap) for swap in swaps]
    assert done == [True, False, True, False, False, True]
    assert store.documents("a", ["k"]) == {}


def test_no_update_of_a_record_is_lost_to_another_process(open_store):
    shelves = [Shelf(open_store(), "counts", int) for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda shelf: shelf.update("k", lambda n: (n or 0) + 1), shelves * 8))
    assert shelves[0].get("k") == 24
