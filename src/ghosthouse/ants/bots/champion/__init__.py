"""The champion, our strongest Ants bot. docs/ants-champion.md says how it thinks.

Each turn it updates its `memory` of the land and its `tracking` of enemies, and learns their
`habits`. It gives each ant a job, and turns the jobs into `gains` for each step. Then it draws
futures of what the enemies may do, and searches for the `moves` that do best in that `battle`.
"""
