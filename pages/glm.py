from chalkfit.topics.glm import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)
