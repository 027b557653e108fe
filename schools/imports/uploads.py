from io import BytesIO
from typing import Any

from django.core.files.uploadedfile import InMemoryUploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from schools.rosters import MAX_BYTES


class MemoryOnlyUploadHandler(FileUploadHandler):
    """The site's only upload handler, since Django's own would put a big class list on disk.

    It is set for the whole site because the CSRF check reads the body before any view runs. It
    keeps one byte more than a class list may have, so a reader can tell that a file is too big.
    """

    room = MAX_BYTES + 1  # For all of a request's files together.

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.file = BytesIO()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.room -= self.file.write(raw_data[: self.room])

    def file_complete(self, file_size: int) -> InMemoryUploadedFile:
        self.file.seek(0)
        return InMemoryUploadedFile(
            self.file, self.field_name, self.file_name, self.content_type, file_size, self.charset
        )
