from armine_sql.result.views import Views


class Listing(Views):
    pass
