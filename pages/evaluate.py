from ui.lesson import run_lesson

run_lesson("evaluate")
