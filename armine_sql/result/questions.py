from armine_sql.result.views import Views


class Questions(Views):
    pass
