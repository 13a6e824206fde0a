"""Problems as questions that a course site imports and marks: Moodle XML, and QTI for Canvas."""

from render.course_site.moodle import moodle_xml
from render.course_site.qti import qti_package

COURSE_SITES = {"moodle": moodle_xml, "qti": qti_package}
