#pragma once

#include "common/base/waiting.h"
