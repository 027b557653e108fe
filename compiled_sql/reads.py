"""Queries that are turned into SQL once."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, QuerySet, Value
from django.db.models.query import ModelIterable

from compiled_sql.driver import run_statement
from compiled_sql.instances import InstanceBuilder

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Make a function that builds a queryset return its rows, building it only the first time.

    `build` is given placeholders, so it may use its arguments only as values in a filter. They
    must be positional, and numbers, strings or times.
    """

    @wraps(build)
    def run(*values: Any, **_: Any) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        # Django keeps a connection for each thread, so no two threads share a plan.
        plans: dict[Any, _Plan] = vars(connection).setdefault("compiled_queries", {})
        if build not in plans:
            plans[build] = _Plan(build, values, connection)
        return plans[build].rows(values)

    return run


class _Placeholder(Expression):
    def __init__(self, position: int, like: Any) -> None:
        super().__init__(output_field=Value(like).output_field)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Plan:
    """A queryset whose compiler repeats its first answers."""

    def __init__(
        self, build: Callable[..., Any], example: Sequence[Any], connection: BaseDatabaseWrapper
    ) -> None:
        self.queryset = build(*(_Placeholder(*item) for item in enumerate(example)))
        self.compiler = self.queryset.query.get_compiler(connection=connection)
        self.sql, self.parameters = self.compiler.as_sql()
        columns = [column for column, _, _ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda columns: converters
        self.queryset.query.get_compiler = lambda using: self.compiler
        self.builder = None
        if self.queryset._iterable_class is ModelIterable and not self.queryset.query.annotations:
            self.builder = InstanceBuilder(self.compiler.klass_info, self.compiler.select)

    def rows(self, values: Sequence[Any]) -> list[Any]:
        parameters = tuple(
            item.output_field.get_db_prep_value(values[item.position], self.compiler.connection)
            if isinstance(item, _Placeholder)
            else item
            for item in self.parameters
        )
        rows = run_statement(self.compiler.connection, self.sql, parameters)
        if self.compiler.has_extra_select:
            rows = [row[: self.compiler.col_count] for row in rows]
        if self.builder:
            return list(map(self.builder.build, self.compiler.results_iter([rows])))
        self.compiler.execute_sql = lambda *args, **options: [rows]
        return list(self.queryset._iterable_class(self.queryset))
