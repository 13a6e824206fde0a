from lessons.contents import lesson_named


def view_links(name):
    """The parameters of a lesson's opening, and of each view that needs no room."""
    lesson = lesson_named(name)
    views = next((field.options for field in lesson.fields if field.name == "view"), ())
    return [dict(lesson.opening), *({"view": view} for view in views if view != "class")]
