import subprocess
import sys
import traceback
from contextlib import closing

import pytest
from sqlalchemy import text

from deskhand.kit.database import Database
from deskhand.kit.errors import SetupError
from tests.support.postgres import PASSWORD


def refusal(url):
    with pytest.raises(SetupError) as raised:
        Database(url)
    assert PASSWORD not in "".join(traceback.format_exception(raised.value))
    return raised.value.message


@pytest.mark.parametrize(
    "url",
    [
        f"mysql://shop:{PASSWORD}@127.0.0.1:0/shop",
        f"postgresql://shop:{PASSWORD}@127.0.0.1:0",
        f"postgresql://shop:a@{PASSWORD}@127.0.0.1:0/shop",
        f"postgresql://127.0.0.1:{PASSWORD}/shop",
        f"host=127.0.0.1 port=0 password={PASSWORD}",
        "sqlite:///:memory:",
    ],
)
def test_a_wrong_url_is_explained_and_not_repeated(url):
    assert "must be postgresql://USER:PASSWORD@HOST" in refusal(url)


def test_each_mistake_is_named(postgres, postgres_url):
    wrong_password = postgres_url.replace(PASSWORD, f"{PASSWORD}x")
    assert 'password authentication failed for user "deskhand"' in refusal(wrong_password)
    assert 'database "nowhere" does not exist' in refusal(postgres.url_of("nowhere"))
    assert 'invalid connection option "colour"' in refusal(f"{postgres_url}&colour=red")
    assert "No such file" in refusal(postgres_url.replace("port=5432", "port=5433"))
    latin = postgres.new_database(migrated=False, options="ENCODING LATIN1")
    assert "encoding is LATIN1" in refusal(latin)


def test_timeouts_are_set_unless_the_operator_has_set_them(postgres_url):
    def timeouts(db):
        names = "statement_timeout", "idle_in_transaction_session_timeout"
        return [db.scalar(text(f"SHOW {name}")) for name in names]

    url = postgres_url.replace("postgresql:", "postgres:") + "&options=-c statement_timeout=1min"
    with closing(Database(url)) as database:
        assert database.run_now(timeouts) == ["1min", "15s"]


def test_replicas_that_start_together_migrate_once(postgres):
    code = (
        "import deskhand.kit.postgres.dialect; from deskhand.kit.database import Database; "
        "print(flush=True); Database(input()).close()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    replicas = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(2)]
    url = postgres.new_database(migrated=False)
    assert [replica.stdout.readline() for replica in replicas] == ["\n", "\n"]
    for replica in replicas:
        print(url, file=replica.stdin, flush=True)
    assert [(replica.communicate()[0], replica.returncode) for replica in replicas] == [("", 0)] * 2
