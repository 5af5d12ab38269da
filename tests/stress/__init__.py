import pytest

pytest.register_assert_rewrite("tests.stress.ledger", "tests.stress.random_user")
