from chalkfit.topics.lessons import TOPIC
from chalkfit.ui.lessons_page import show

show(TOPIC)
