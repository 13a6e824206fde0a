from ui.lesson import run_lesson
from ui.practice.homework import offer_homework

run_lesson("practice", under_form=offer_homework)
