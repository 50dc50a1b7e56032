"""Addresses that open the calculator, or take its games elsewhere."""

from elocalc.service.question import Request
from elocalc.web.form import Form
from elocalc.web.pages.calculator.views import VIEWS


def address(command: str, request: Request) -> str:
    """A view's address from the site's root. It keeps the fields that only other views use.

    >>> address("norm", {"rating": 2300, "games": [{"opponent": 2500, "title": "GM"}]})
    'norm?rating=2300&o1=2500&title1=GM'
    """
    query = Form.from_request(request).query()
    return VIEWS[command].path + (query and f"?{query}")
