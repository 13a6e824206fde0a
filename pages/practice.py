from ui.lesson import run_lesson
from ui.practice.homework import offer_if_linked

run_lesson("practice", under_form=offer_if_linked)
