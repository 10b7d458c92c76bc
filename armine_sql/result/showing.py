from armine_sql.result.views import Views


class Showing(Views):
    pass
