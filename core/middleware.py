from django.http import Http404, HttpRequest, HttpResponse

from core.http import Handler


def nul_in_url_middleware(get_response: Handler) -> Handler:
    """No page has a NUL in its address, and PostgreSQL fails when asked to look one up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "%00" in request.get_full_path():
            raise Http404
        return get_response(request)

    return middleware
