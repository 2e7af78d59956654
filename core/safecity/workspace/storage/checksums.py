"""A running checksum of the rows of an unencrypted file. SQLite alone does not notice a changed bit inside a value.

An encrypted file needs none, since SQLCipher authenticates every page.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

NOTE = "checksum"
CACHE = "results"
"""The table that is left out. Its arrays have checksums of their own, and can be worked out again."""


def work_tables(connection: Any) -> list[str]:
    """List the tables that hold work, as opposed to cached results."""
    query = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name != ?"
    return [name for (name,) in connection.execute(query, (CACHE,))]


@contextmanager
def kept_up(connection: Any) -> Iterator[None]:
    """Bring the checksum up to date with what the block writes, in the same transaction. Only changed rows are read."""
    before = _noted(connection)
    connection.create_function("row_sum", -1, _row_sum)
    # Without this, the row that an INSERT OR REPLACE removes would set off no trigger.
    connection.execute("PRAGMA recursive_triggers = ON")
    connection.execute("CREATE TEMP TABLE differences (difference INTEGER)")
    for table in work_tables(connection):
        new, old = (_sum_of_row(connection, table, row) for row in ("new", "old"))
        for event, difference in (("INSERT", new), ("DELETE", f"-{old}"), ("UPDATE", f"{new} - {old}")):
            connection.execute(
                f"CREATE TEMP TRIGGER sum_{table}_{event} AFTER {event} ON main.{table} "
                f"BEGIN INSERT INTO differences VALUES ({difference}); END"
            )
    yield
    (difference,) = connection.execute("SELECT ifnull(sum(difference), 0) FROM differences").fetchone()
    if before is None or difference:
        total = _total(connection) if before is None else before + difference
        connection.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (NOTE, total))


def holds(connection: Any) -> bool:
    """Tell whether the rows are as they were written. A file that has no checksum yet passes."""
    return _noted(connection) in (None, _total(connection))


def _noted(connection: Any) -> int | None:
    query = "SELECT CAST(value AS INTEGER) FROM notes WHERE key = ?"
    return next((total for (total,) in connection.execute(query, (NOTE,))), None)


def _total(connection: Any) -> int:
    connection.create_function("row_sum", -1, _row_sum)
    queries = ["SELECT sum(row_sum(CAST(sql AS BLOB))) FROM main.sqlite_master"]
    for table in work_tables(connection):
        queries.append(f"SELECT ifnull(sum({_sum_of_row(connection, table, table)}), 0) FROM {table}")
    return sum(connection.execute(query).fetchone()[0] for query in queries)


def _sum_of_row(connection: Any, table: str, row: str) -> str:
    """Write the SQL for a row's checksum. It reads bytes, since damaged text may no longer be UTF-8."""
    columns = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    call = f"row_sum({', '.join(f'CAST({row}.{name} AS BLOB)' for name in columns)})"
    return f"iif({row}.key = '{NOTE}', 0, {call})" if table == "notes" else call


def _row_sum(*values: bytes | None) -> int:
    total = 0
    for value in values:
        total = zlib.crc32(b"," if value is not None else b";", zlib.crc32(value or b"", total))
    return total
