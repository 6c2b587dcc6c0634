from typing import Any

from django import forms
from django.core.validators import FileExtensionValidator
from django.utils.translation import gettext_lazy as _

from memory_admin.files.importing.readers.text import decoded, text_encoding
from memory_admin.files.importing.rows import UnreadableFile
from spaces import limits
from spaces.forms import ScopeField

EXTENSIONS = ["txt", "text", "md", "markdown"]
NOT_TEXT = _("This is not a plain text or Markdown file. Save it as UTF-8 text, or paste its text.")


class DocumentForm(forms.Form):
    text = forms.CharField(
        label=_("Text"), required=False, widget=forms.Textarea({"rows": 12, "autofocus": True})
    )
    file = forms.FileField(
        label=_("Or a file"),
        required=False,
        help_text=_("Plain text or Markdown."),
        validators=[FileExtensionValidator(EXTENSIONS, NOT_TEXT)],
        widget=forms.FileInput({"accept": ",".join(f".{each}" for each in EXTENSIONS)}),
    )
    scope = ScopeField(
        help_text=_("Whom it is about. With no scope, it is shared with everyone in the space.")
    )

    def clean_file(self) -> str:
        if not (upload := self.cleaned_data["file"]):
            return ""
        try:
            with decoded(upload.file, text_encoding(upload.file)) as file:
                text = file.read(limits.TRANSCRIPT_CHARACTERS + 1)
        except UnreadableFile:
            raise forms.ValidationError(NOT_TEXT) from None
        if "\0" in text:
            raise forms.ValidationError(NOT_TEXT)
        return text

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["text"] and data["file"]:
            raise forms.ValidationError(_("Paste text or choose a file, not both."))
        text = data["text"].replace("\r\n", "\n") or data["file"]
        if not text.strip():
            raise forms.ValidationError(_("Paste some text, or choose a file that has some."))
        if len(text) > limits.TRANSCRIPT_CHARACTERS:
            too_long = _("The document has more than %d characters. Add it in parts.")
            raise forms.ValidationError(too_long % limits.TRANSCRIPT_CHARACTERS)
        return {"text": text.strip(), "scope": data["scope"]}
