"""Social networks. Each has a module of its own name, which keeps the contract in `protocol`.

`collector` and `stream` follow sources, `discussion` looks up who links to rising stories, and
`rechecking` follows edits and deletions. All of them write through `stored_posts`.
"""
