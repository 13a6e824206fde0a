from ui.lesson import run_lesson
from ui.practice.homework import offer_homework

run_lesson("homework", under_form=offer_homework)
