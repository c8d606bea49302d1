from newsloom.moods.numeric.kernels import kernel


def test_kernel_runs_where_no_folder_can_hold_its_cache():
    names = {}
    exec(compile("def double(x): return 2 * x", "/no/such/folder/double.py", "exec"), names)
    assert kernel(names["double"])(21) == 42
