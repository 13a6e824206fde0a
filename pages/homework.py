from ui.lesson import run_lesson
from ui.practice.homework import offer_homework, start_on_a_secret_seed

start_on_a_secret_seed()
run_lesson("homework", under_form=offer_homework)
