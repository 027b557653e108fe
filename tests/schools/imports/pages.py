"""A teacher at the preview, sending its forms as a browser without JavaScript would."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tools.drills.posts import Forms


class Office:
    def __init__(self, client, school):
        self.client, self.school, self.url = client, school, school.get_absolute_url()

    def preview(self, content, page="import/", **fields):
        if isinstance(content, bytes):
            fields["file"] = SimpleUploadedFile("list", content)
        else:
            fields["names"] = content
        return self.client.post(self.url + page, fields)

    def new_year(self, moves, content=""):
        """`moves` gives each class's new name, or None if it leaves."""
        fields = {}
        for each in self.school.classes.current().filter(name__in=moves):
            fields[f"name-{each.pk}"] = moves[each.name] or ""
            if moves[each.name] is None:
                fields[f"leaves-{each.pk}"] = "on"
        return self.preview(content, "new-year/", **fields)

    def save(self, shown, /, **changes):
        """A change's name has _ for -, and None unticks."""
        (form,) = (form for form in Forms(shown.text).found if form.action.endswith("/confirm/"))
        fields = form.values | {name.replace("_", "-", 1): to for name, to in changes.items()}
        return self.client.post(form.action, {k: v for k, v in fields.items() if v is not None})

    def add(self, content, **fields):
        assert self.save(self.preview(content, **fields)).status_code == 302

    def undo(self):
        page = self.client.get(f"{self.url}import/undo/")
        return self.client.post(page.wsgi_request.path, Forms(page.text).found[-1].values)

    def register(self):
        return sorted(
            self.school.pupils.current().values_list("name", "school_class__name", "reference")
        )

    def pupil(self, name):
        return self.school.pupils.get(name=name)


def everything_in(school):
    return list(school.pupils.order_by("pk").values()), list(
        school.classes.order_by("name", "year", "past_pupils__pk", "lessons__pk").values(
            "name", "year", "past_pupils", "lessons"
        )
    )
