import psycopg


def run_sql(url, sql):
    """On a connection of its own. Returns the rows of the first statement, if it has any."""
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else None


def database_of(url):
    return url.rpartition("/")[2]
