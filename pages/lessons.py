from chalkfit.topics.lessons import TOPIC
from chalkfit.ui.courses.page import show

show(TOPIC)
